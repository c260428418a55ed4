"""Column names, by what they say of a text column."""

SECRET = """
    password_hash passwordhash accesstoken apiKey APIKey api_key secretkey token_key client_secret
    pin pin_number card_pin atm_pin_code cvv userpwd senha パスワード 暗証番号 비밀번호
    id_token smtp_pass verification_code sesskey totp_seed notes_ciphertext
"""
PERSONAL = """
    EMAIL2 e_mail spouseemail email_id email_sent_to tel_no tel01 homePhone phone_key phone_used
    mobilenumber contact_number cell work_cell cellphone Phone__c
    mailingstreet addressline1 address_kana last_sign_in_ip IPAddress
    dateofbirth birthday custdob birth_date_key birth_date_sk year_of_birth
    first_name fname cust_name cust_nm ship_to_name name_on_card created_by_name NAME_FIRST name01
    manager referred_by twitter_handle per_LinkedIn guarantor referee_name emergency_number
    brpostaddr1 mb_hp nric payer_tin 保護者名 작성자명
    socialsecuritynumber passport_id nationalidnumber tax_id card_number_key iban
    cpf num_cartao nome nome_cliente dt_nasc endereço telefone_fixo
    氏名 顧客名 電話番号 メールアドレス 生年月日 住所1 ﾌﾘｶﾞﾅ shimei kokyaku_mei denwa_bango jusho
    전화번호 이메일 고객명 생년월일 주민등록번호 hp_no juso ireum
"""
ORDINARY = """
    id customer_id address_id ship_address_key creditcardid creditcard_key address_sk email_sk
    name store_name product_name_kana dealname modelname filename plan_display_name token_name
    mobile_revenue cost_per_token emails_sent token_count prompt_tokens num_emails phone_calls
    email_open_rate birth_rate has_email is_mobile email_verified email_opt_in password_changed_at
    card_brand mobile_os cell_type pin_code pincode postal_cd address_city gl_account_number
    account_name shipper_name warehouse_name countries_name transaction_key document_number
    order_no status country category note channel sort_by placeholder hour_sin
    hotel shipping discard_count cancellation secretary headphones automobile description
    nome_produto qtd_emails id_endereco tipo_telefone 金額 商品名 メール送信数 カナダ 상품명 회원수
"""
EVERY_NAME = f"{SECRET} {PERSONAL} {ORDINARY}".split()
